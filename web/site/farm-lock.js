// One tab at a time has the farm, and only while the farm is open in it.
import { PREFIX } from "./storage.js";

const NAME = `${PREFIX}farm.json`;
/** After a reload, the old page may take this long to let go. */
const PATIENCE_MS = 1000;

/** @type {"free" | "asking" | "mine" | "taken"} */
let claim = "free";
let letGo = () => {};

function askForLock() {
  const hold = () => {
    claim = "mine";
    return new Promise((resolve) => (letGo = () => resolve(undefined)));
  };
  const patience = new AbortController();
  // A page that is still starting up hears late of a lock that it was given at once, so it is asked who holds it.
  const giveUpIfHeld = async () => {
    const { pending = [] } = await navigator.locks.query();
    if (claim === "asking" && pending.some(({ name }) => name === NAME)) patience.abort();
  };
  setTimeout(() => giveUpIfHeld().catch(() => {}), PATIENCE_MS);
  // With storage blocked there is no farm to fight over, and reading it will say so.
  navigator.locks.request(NAME, { signal: patience.signal }, hold).catch(() => (claim = patience.signal.aborted ? "taken" : "mine"));
}

/** Plain HTTP has no locks. There, a tab asks the others, and the one that has the farm answers. */
function askOtherTabs() {
  const [tabs, ticket] = [new BroadcastChannel(NAME), Math.random()];
  const timer = setTimeout(() => (claim = "mine"), PATIENCE_MS);
  letGo = () => tabs.close();
  tabs.addEventListener("message", ({ data }) => {
    if (data !== "mine") {
      if (claim === "mine" || !(data <= ticket)) tabs.postMessage("mine");
    } else if (claim === "asking") {
      clearTimeout(timer);
      tabs.close();
      claim = "taken";
    }
  });
  tabs.postMessage(ticket);
}

/** Whether this tab has the farm, or nothing while that is being found out. After a no, it asks afresh. */
export function claimFarm() {
  if (claim === "free") {
    claim = "asking";
    (navigator.locks ? askForLock : askOtherTabs)();
  } else if (claim === "taken") {
    claim = "free";
    return false;
  }
  return claim === "mine" || undefined;
}

export function releaseFarm() {
  letGo();
  claim = "free";
}
