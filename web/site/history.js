// The address bar and the Back button. While the game has something for Back to close, the page stands on
// one extra history entry, so that Back steps off it and no further.

/** A move that has not arrived by now never will: a page around this one may share the history. */
const PATIENCE_MS = 5000;

/** Marks this visit's two entries, across reloads too. */
const visit = history.state?.visit ?? Math.random();

let isOnExtra = Boolean(history.state?.isExtra);
let isWanted = false;
let hasSteppedOff = false;
let presses = 0;
/** What the address bar should say, on either entry. */
let shown = location.href;
/** @type {number | undefined} Set while a move of the page's own is on its way. */
let moving;

export const address = () => location.origin + location.pathname;

/**
 * Safari refuses more than a few writes a second. The next frame tries again.
 * @param {"pushState" | "replaceState"} how
 * @param {boolean} isExtra
 */
function write(how, isExtra) {
  try {
    history[how]({ visit, isExtra }, "", shown);
  } catch {
    return;
  }
  [shown, isOnExtra] = [location.href, isExtra];
}

function stamp() {
  const isStamped = shown === location.href && history.state?.visit === visit && history.state.isExtra === isOnExtra;
  if (!isStamped) write("replaceState", isOnExtra);
}

/** @param {number} step */
function move(step) {
  moving = setTimeout(() => {
    moving = undefined;
    stamp();
  }, PATIENCE_MS);
  history.go(step);
}

/** Writing to the history can cancel a move, so everything waits for one to arrive. */
function settle() {
  if (moving !== undefined) return;
  stamp();
  if (isWanted === isOnExtra) return;
  if (isOnExtra) {
    move(-1);
  } else if (hasSteppedOff) {
    // If an entry is added with no gesture since the last Back, Chromium's next Back skips the whole page.
    hasSteppedOff = false;
    move(1);
  } else {
    write("pushState", true);
  }
}

/** @param {string} query A reload then comes back to the same screen. */
export function showQuery(query) {
  shown = address() + query;
  settle();
}

/** @param {boolean} wanted Whether Back has something to close. A press of Back uses it up. */
export function holdBack(wanted) {
  isWanted = wanted;
  settle();
}

/** True once for each press of Back that was held. */
export function takeBack() {
  if (presses === 0) return false;
  presses--;
  return true;
}

/** @param {() => void} onPress */
export function watchHistory(onPress) {
  addEventListener("popstate", ({ state }) => {
    const isOwnMove = moving !== undefined;
    clearTimeout(moving);
    moving = undefined;
    if (state?.visit === visit) {
      if (isOnExtra && !state.isExtra && !isOwnMove) {
        [isWanted, hasSteppedOff] = [false, true];
        presses++;
        onPress();
      }
      isOnExtra = state.isExtra;
    } else if (location.href !== shown) {
      // A link that differs only after the # does not load the page again by itself.
      return location.reload();
    }
    settle();
  });
  // A reload may have landed on the extra entry.
  settle();
}
