// The roster page: importing characters, giving out badges, and starting a new run.

import { refereeSignedIn } from "../lib/sign-in.js";
import { watchCrew } from "./crew.js";
import { offerImport } from "./importing.js";
import { watchRuns } from "./runs.js";

await refereeSignedIn();
const lookAtCrew = watchCrew();
const lookAtRuns = watchRuns(lookAtCrew);
offerImport(() => Promise.all([lookAtCrew(), lookAtRuns()]));
