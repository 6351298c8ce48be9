// Sends the camera's frames to the station, one at a time, and keeps the screen awake meanwhile.
//
// Each reply carries a ticket, and the next frame is taken only after it has come. That is how the
// station knows that a frame is fresh.

import { call, messageOf, Refusal } from "../lib/api.js";
import { sleep } from "../lib/timing.js";
import { openCamera, snapshot } from "../lib/webcam.js";

const FRAME_MS = 66;
const RETRY_MS = 500;
/** A request that was under way when the Wi-Fi dropped may otherwise hang for minutes. */
const GIVE_UP_MS = 4000;
/** The station ends a ticket after this long too, but its clock stops while a laptop sleeps. */
const TICKET_MS = 2000;

/**
 * Runs until the camera or the code ends, and then throws the reason.
 * @param {HTMLVideoElement} video
 * @param {(reply: Api.Routes["/api/phone/frame"]) => void} onReply
 * @param {(message: string) => void} onTrouble Hears of trouble that may pass by itself.
 */
export async function sendFrames(video, onReply, onTrouble) {
  const stream = await openCamera();
  const [track] = stream.getVideoTracks();
  let ticket = "";
  let ticketAt = 0;
  try {
    video.srcObject = stream;
    while (track.readyState === "live") {
      const nextFrame = sleep(FRAME_MS);
      try {
        if (document.hidden || track.muted) throw new Error("The camera is paused.");
        if (video.paused) await video.play();
        const frame = await snapshot(video);
        if (Date.now() - ticketAt > TICKET_MS) ticket = "";
        const reply = await call(`/api/phone/frame?ticket=${ticket}`, frame, AbortSignal.timeout(GIVE_UP_MS));
        [ticket, ticketAt] = [reply.ticket, Date.now()];
        onReply(reply);
      } catch (error) {
        if (error instanceof Refusal && error.status === 403) throw error;
        onTrouble(messageOf(error));
        await sleep(RETRY_MS);
      }
      await nextFrame;
    }
    throw new Error("The camera has stopped.");
  } finally {
    track.stop();
  }
}

/** Resolves to whether the phone agreed. It lets go whenever the page is hidden, so ask again then. */
export async function keepAwake() {
  return Boolean(await navigator.wakeLock?.request("screen").catch(() => null));
}
