// Keeps the screen from locking in mid-game.

let wanted = false;
let lock = null; // a promise of the lock, or of nothing where the browser refuses

export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : null;
}

// Browsers drop the lock of a hidden page, and Safari grants one only after a touch.
document.addEventListener("visibilitychange", renew);
document.addEventListener("click", async () => {
  if (wanted && ((await lock)?.released ?? true)) renew();
});
