// The text of errors and warnings, as elements. Users' text goes in only as text.

import { make } from "./dom.js";

// A line of carets under a quoted line, from the compiler or from Python.
const CARETS = /^( *\| )?( *)([~^]+)\s*$/;
const GUTTER = /^ *\d+ \| /;

const styled = (tag, className, ...children) => make(tag, { className }, ...children);

// Carets line up only while nothing wraps and all characters are one width, so the place is marked
// in the line itself. Columns count code points, and may lie past the end of the line.
function quotation(line, [, bar, indent, carets]) {
  const gutter = (bar && line.match(GUTTER)?.[0]) ?? "";
  const [start, end] = [indent.length, indent.length + carets.length];
  const characters = [...line.slice(gutter.length)];
  while (characters.length < end) characters.push(" ");
  const part = (from, to) => characters.slice(from, to).join("");
  const code = styled("code", "", part(0, start), styled("mark", "", part(start, end)), part(end));
  return styled("div", "quotation", styled("span", "gutter", gutter), code);
}

export function messageElements(text) {
  const lines = text.trimEnd().split("\n");
  const elements = [];
  for (let n = 0; n < lines.length; n++) {
    const carets = lines[n + 1]?.match(CARETS);
    elements.push(carets ? quotation(lines[n++], carets) : styled("div", "", `${lines[n]}\n`));
  }
  return elements;
}
