// The owner's words: a list to search and forget from, and a form to add one.

import { element } from "./dom.js";

// `post` takes a path and a body, and gives a promise of the answer. `language` gives the language to add a word in.
export class Words {
  #post;
  #parts;
  #asked = 0;

  constructor(root, post, language) {
    const [form, search, list, said] = ["form", "[type=search]", "ul", "output"].map((name) =>
      root.querySelector(name),
    );
    [this.#post, this.#parts] = [post, { root, search, list, said }];
    root.addEventListener("toggle", () => this.refresh());
    search.addEventListener("input", () => this.refresh());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const word = { ...Object.fromEntries(new FormData(form)), lang: language() };
      if (await this.#change("add", word, (added) => `Added ${added.text} under ${added.keys}.`)) form.reset();
    });
  }

  // An answer that comes after a later question is dropped.
  async refresh() {
    const { root, search, list } = this.#parts;
    if (!root.open || root.hidden) return;
    const asked = ++this.#asked;
    const { words, total, detail } = await this.#post("v1/words/list", { part: search.value });
    if (asked !== this.#asked) return;
    const remark = (text) => element("li", { class: "remark", lang: "en" }, text);
    if (detail) return list.replaceChildren(remark(`Cannot list your words: ${detail}.`));
    list.replaceChildren(...words.map((word) => this.#row(word)));
    if (total > words.length) list.append(remark(`And ${total - words.length} more. Search to find them.`));
    if (!total) list.append(remark(search.value ? "None is found." : "You have no words of your own yet."));
  }

  #row({ text, keys, lang }) {
    const onclick = () => this.#change("forget", { text }, () => `Forgot ${text}.`);
    const button = element("button", { "aria-label": `Forget ${text}`, onclick }, "Forget");
    return element("li", {}, element("span", { lang }, text), element("small", {}, keys), button);
  }

  // Returns whether it was done.
  async #change(verb, body, describe) {
    const answer = await this.#post(`v1/words/${verb}`, body);
    this.#parts.said.textContent = answer.detail ? `Cannot ${verb} it: ${answer.detail}.` : describe(answer);
    this.refresh();
    return !answer.detail;
  }
}
