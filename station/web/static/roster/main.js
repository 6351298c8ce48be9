// The roster page: importing characters, giving out badges, and starting a new run.

import { refereeSignedIn } from "../lib/sign-in.js";
import { watchCrew } from "./crew.js";
import { offerImport } from "./importing.js";
import { watchRuns } from "./runs.js";

await refereeSignedIn();
const refreshCrew = watchCrew();
const refreshRuns = watchRuns(refreshCrew);
offerImport(() => Promise.all([refreshCrew(), refreshRuns()]));
