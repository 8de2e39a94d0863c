// Builds elements. Strings become text nodes, so that nothing typed is ever read as markup.

export function element(name, attributes = {}, ...children) {
  const isDrawn = ["svg", "g", "path", "rect", "text", "circle"].includes(name);
  const made = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) {
    if (attribute.startsWith("on")) made[attribute] = value;
    else made.setAttribute(attribute, value);
  }
  made.append(...children);
  return made;
}
