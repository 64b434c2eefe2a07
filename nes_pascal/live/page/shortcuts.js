// The player's own keys, and who gets the rest: the game, or a control that was reached with Tab.

let isTabbing = false;

export const isReachedWithTab = () => isTabbing;

// A click leaves its control focused, where Space would press it again and a letter would pick a ROM.
function keepFromControls(event) {
  if (event.key === "Tab") isTabbing = true;
  if (isTabbing) return;
  document.activeElement?.blur();
  if (event.key === " ") event.preventDefault(); // it would scroll the game out of sight
}

// Each shortcut has a function to `run`, and says whether it `repeats` while its key is held.
export function listenFor(shortcuts) {
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    keepFromControls(event);
    const shortcut = shortcuts[event.key.toLowerCase()];
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.run();
  });
}
