// The roster page: importing characters, giving out badges, and starting a new run.

import { refereeSignedIn } from "../lib/sign-in.js";
import { attempt } from "../lib/widgets.js";
import { watchCrew } from "./crew.js";
import { offerImport } from "./importing.js";
import { watchRuns } from "./runs.js";

const refreshCrew = watchCrew();
const refreshRuns = watchRuns(refreshCrew);
const refresh = () => Promise.all([refreshCrew(), refreshRuns()]);
offerImport(refresh);

await refereeSignedIn();
attempt(refresh);
