import { refereeSignedIn } from "../lib/api.js";
import { watchCrew } from "./crew.js";
import { offerImport } from "./importing.js";
import { watchRuns } from "./runs.js";

await refereeSignedIn();
const lookAtCrew = watchCrew();
const lookAtRuns = watchRuns(lookAtCrew);
offerImport(() => Promise.all([lookAtCrew(), lookAtRuns()]));
