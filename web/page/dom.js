// Finding and making elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typed(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * Like `replaceChildren`, but keeps each child that is wanted again. Laying out SVG text is the
 * dearest part of a keystroke, which changes only one or two of a cell's candidates.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
export function reconcile(parent, wanted) {
  for (const child of [...parent.children]) {
    if (!wanted.some((node) => node.isEqualNode(child))) child.remove();
  }
  wanted.forEach((node, at) => {
    const present = parent.children.item(at);
    if (!node.isEqualNode(present)) parent.insertBefore(node, present);
  });
  while (parent.children.length > wanted.length) parent.lastElementChild?.remove();
}

/**
 * Leaves equal text alone, since a screen reader repeats whatever a live region is given.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export function setEnabled(id, enabled) {
  byId(id).setAttribute('aria-disabled', String(!enabled));
}

/**
 * @param {string} id
 * @param {(button: HTMLElement) => unknown} action
 */
export function onPress(id, action) {
  const button = byId(id);
  button.addEventListener('click', () => button.ariaDisabled === 'true' || action(button));
}

/**
 * @param {string} id
 * @returns {Record<string, string>}
 */
export function formValues(id) {
  const fields = [...new FormData(typed(id, HTMLFormElement))];
  return Object.fromEntries(fields.map(([name, value]) => [name, String(value)]));
}

/**
 * Whether an event belongs to a text field, a menu or a dialog, and not to the grid.
 * @param {Event} event
 */
export function isElsewhere({ target }) {
  return target instanceof Element && target.closest('dialog[open], select, textarea') !== null;
}
