// The text and the choices, which the tab's own storage keeps through a reload. A browser may refuse that storage.

const NAME = "wenzi";

export function loadDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME)) ?? {};
  } catch {
    return {};
  }
}

export function saveDraft(draft) {
  try {
    sessionStorage.setItem(NAME, JSON.stringify(draft));
  } catch {
    console.warn("Wenzi: the draft cannot be kept");
  }
}
