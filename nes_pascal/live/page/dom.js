// Finds and makes elements. Users' text goes in only as text.

export const element = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// What is typed there must not reach the game or the player's own keys.
export function keepKeys(control, onKey) {
  control.addEventListener("keydown", (event) => {
    if (event.key !== "Tab") event.stopPropagation();
    onKey(event);
  });
}

// A browser may be set to keep nothing.
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The choice then lasts as long as the page.
  }
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}
