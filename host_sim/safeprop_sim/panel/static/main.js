// Joins the view, the sound and the controls to a backend, which runs the firmware.
//
// backend.js exports connect(panel), and that returns setSwitch(name, closed, momentary).
// It calls panel.show({us, events}) with the safe's time and the events of rig.py since the last
// call. panel.hush() ends all sound, panel.warn(message) adds a note to Ready, and
// panel.halt(message, action) says that the safe is out of reach, until the next show.

import { connect } from "./backend.js";
import { Buzzer } from "./buzzer.js";
import { Controls } from "./controls.js";
import { keepAwake } from "./screen.js";
import { View } from "./view.js";

const LONG_PRESS_MS = 2400;
const RESTING = new Set(["ready", "menu", "dozing", "off", "stopped"]);

const view = new View();
const buzzer = new Buzzer();
const controls = new Controls(view, (...edge) => setSwitch(...edge));

const setSwitch = connect({
  show(batch) {
    buzzer.play(batch);
    view.show(batch.events);
    controls.follow(batch.events);
    keepAwake(!RESTING.has(view.state));
  },
  hush() {
    buzzer.stop();
  },
  halt(message, action) {
    controls.releaseAll();
    buzzer.stop();
    view.halt(message, action);
    keepAwake(false);
  },
  warn(message) {
    view.warn(message);
  },
});

const byId = (id) => document.getElementById(id);

byId("open-guide").onclick = () => byId("guide").showModal();
byId("long-press").onclick = () => {
  byId("guide").close();
  if (view.state === "dozing") controls.pulse("menu", 0); // the press that wakes it does nothing else
  setTimeout(() => controls.pulse("menu", LONG_PRESS_MS));
};
byId("sound").onclick = () => {
  buzzer.muted = !buzzer.muted;
  buzzer.stop();
  byId("sound").setAttribute("aria-pressed", !buzzer.muted);
};
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
