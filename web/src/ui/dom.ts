// Making and finding elements. Strings only ever become text, never markup.

type Attributes = Record<string, string | number>;

function filled<Made extends Element>(made: Made, attributes: Attributes, children: (Node | string)[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Node[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  return Object.assign(html("button", { type: "button", ...attributes }, ...children), { onclick: onClick });
}

export function find<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Found;
}

/** Leaves a field alone while someone is typing in it. */
export function setValue(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  if (field !== typedIn && field.value !== value) field.value = value;
}

let typedIn: Element | undefined;

/** Calls `apply` on each keystroke. The keystrokes of one visit to the field share a gesture. */
export function onTyping(
  field: HTMLInputElement | HTMLTextAreaElement,
  apply: (value: string, gesture: object) => void,
): void {
  let gesture = {};
  field.addEventListener("focus", () => (gesture = {}));
  field.addEventListener("input", () => {
    typedIn = field;
    apply(field.value, gesture);
    typedIn = undefined;
  });
}

let noticeTimer: number | undefined;

/** A passing message, which a screen reader reads too. */
export function notify(message: unknown): void {
  const text = message instanceof Error ? message.message : String(message);
  find("notice").textContent = text.charAt(0).toUpperCase() + text.slice(1);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (find("notice").textContent = ""), 2000 + 70 * text.length);
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${what} is copied.`);
  } catch {
    prompt("This browser does not let the page copy. Copy from here:", text);
  }
}
