// The static site's backend: the firmware and the fake chip, on MicroPython in WebAssembly.

import { loadMicroPython } from "./micropython.js";
import { Shelf } from "./shelf.js";
import { Updates } from "./updates.js";

const TURN_MS = 20;
const LONGEST_CATCH_UP_MS = 500; // further behind than this, the page was not running
const SETTLE_MS = 100; // for the firmware to put the true time on the display
const LARGEST_INT = 2 ** 30; // that crosses to Python whole
const ROOT = "/safeprop";

export function connect(panel) {
  const shelf = new Shelf();
  const updates = new Updates();
  let safe = null;
  let timer;

  function halt(message, label) {
    clearInterval(timer);
    safe = null;
    panel.halt(message, { label, run: () => location.reload() });
  }

  function fail(error) {
    console.error(error);
    halt("The safe could not run. Check the connection, or try a newer browser.", "Try again");
    updates.follow("broken");
  }

  function turn(behindMs) {
    if (!shelf.ours) return halt("The safe has moved to another tab.", "Play here");
    const frozenMs = behindMs > LONGEST_CATCH_UP_MS ? behindMs - SETTLE_MS : 0;
    const times = [Math.min(frozenMs, LARGEST_INT), behindMs - frozenMs];
    const { saved, ...batch } = JSON.parse(safe.turn(...times));
    if (saved && !shelf.put(saved)) panel.warn("Storage is blocked: a reload would forget the game.");
    panel.show(batch);
    for (const event of batch.events) if (event.kind === "state") updates.follow(event.name);
  }

  async function start() {
    const python = await loadPython();
    const seed = crypto.getRandomValues(new Uint32Array(1))[0] >>> 2;
    const proxy = python.pyimport("page_safe").PageSafe(seed, shelf.take());
    safe = { turn: proxy.turn, setSwitch: proxy.set_switch }; // each look-up would make a new proxy
    const lap = stopwatch();
    const tick = () => {
      // Browsers starve a hidden page's timers, so its chip is frozen and catches up on return.
      if (document.hidden) return panel.hush();
      try {
        if (safe) turn(lap());
      } catch (error) {
        fail(error);
      }
    };
    timer = setInterval(tick, TURN_MS);
    document.addEventListener("visibilitychange", tick);
    turn(SETTLE_MS);
    updates.start();
  }

  start().catch(fail);
  return (name, closed, momentary) => safe?.setSwitch(name, closed, momentary);
}

async function loadPython() {
  const [python, files] = await Promise.all([
    loadMicroPython({ url: new URL("micropython.wasm", import.meta.url).href }),
    fetch(new URL("firmware.json", import.meta.url)).then((response) => response.json()),
  ]);
  for (const [name, base64] of Object.entries(files)) {
    const path = `${ROOT}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  }
  python.runPython(`import sys; sys.path.insert(0, "${ROOT}")`);
  return python;
}

/** Returns a function that gives the whole milliseconds since it was last called. */
function stopwatch() {
  let [steady, calendar] = [Math.floor(performance.now()), Date.now()];
  return () => {
    const [ran, passed] = [Math.floor(performance.now()) - steady, Date.now() - calendar];
    steady += ran;
    calendar += passed;
    // The steady clock stops while a phone sleeps. The calendar does not, but it can be set back.
    return passed - ran > LONGEST_CATCH_UP_MS ? passed : ran;
  };
}
