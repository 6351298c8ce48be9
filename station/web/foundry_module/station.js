// The station's routes for a tabletop. Nothing in this file is particular to Foundry.

const REPLY_MS = 5000;
const PAIRING_MS = 60_000; // The browser may first ask the user for leave to reach the local network.
const RETRY_MS = 1000;

/** The station answered, and said no. Asking again would not help. */
class Refusal extends Error {}

/**
 * Resolves to the station's name.
 * @param {string} code
 * @returns {Promise<string>}
 */
export const pair = async (code) => (await post(code, "pair", {}, PAIRING_MS)).station;

/**
 * Ask for dice until they are thrown. Resolves to null if the station will not give them.
 * @param {string} code
 * @param {DiceStation.Wanted} wanted
 * @param {(news: string) => void} report
 * @param {AbortSignal} settled Aborted once the faces have come from anywhere.
 * @returns {Promise<number[][] | null>}
 */
export async function askStation(code, wanted, report, settled) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const withdraw = () => post(code, "withdraw", { id }).catch(() => {}); // If this is lost, the station times out.
  settled.addEventListener("abort", withdraw);
  while (!settled.aborted) {
    try {
      const { state, message, faces } = await post(code, "ask", { id, ...wanted });
      report(message);
      if (state !== "thrown" && state !== "called off") continue;
      settled.removeEventListener("abort", withdraw);
      return state === "thrown" ? faces : null;
    } catch (error) {
      report(error instanceof Error ? error.message : String(error));
      if (error instanceof Refusal) break;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
  return null;
}

/**
 * @param {string} code
 * @param {string} route
 * @param {object} body
 */
async function post(code, route, body, milliseconds = REPLY_MS) {
  const [, address, key] = code.match(/^(https?:\/\/[^/#\s]+)\/?#(\w+)$/) ?? [];
  if (!key) throw new Refusal("Paste the station's whole pairing code into this module's settings.");
  const response = await fetch(`${address}/api/tabletop/${route}`, {
    method: "POST",
    headers: { Authorization: `Tabletop ${key}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(milliseconds),
  }).catch(() => {
    // A browser does not tell a page whether it was refused by CORS or reached nothing.
    throw new Error(`The station at ${address} is not answering, or this code has ended.`);
  });
  const reply = response.status === 204 ? {} : await response.json();
  if (!response.ok) throw new (response.status < 500 ? Refusal : Error)(reply.error);
  return reply;
}
