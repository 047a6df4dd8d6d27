// The controls that bring things in: files, pasted text, workspaces and code.
import { notify } from "./notice.js";
import { save } from "./saving.js";
import { element, origin } from "./site.js";
import { itemOf, workspaceItems, workspaceText } from "./workspace.js";

/**
 * @param {import("./shelf.js").Shelf} shelf
 * @param {import("./student.js").Student} student
 */
export function listenForAdditions(shelf, student) {
  /** @param {File[]} files */
  function preview(files) {
    if (!files.length) return;
    location.hash = "#/data"; // corrections to earlier files do not apply to these
    notify("");
    shelf.preview(files);
  }

  /** @param {File} file */
  async function openWorkspace(file) {
    try {
      const items = workspaceItems(await file.text());
      if (await shelf.add(items))
        notify(`Opened ${file.name}: ${items.length} added to what was here.`);
    } catch (error) {
      notify(error instanceof Error ? error.message : String(error));
    }
  }

  /** @param {string} kind */
  function run(kind) {
    // From the editor itself: the only code that can run is the code that the user sees.
    const code = /** @type {HTMLTextAreaElement} */ (element(`#${kind}-control`)).value;
    student.dispose();
    shelf.ran[kind] = code;
    const same = [...shelf.items.values()].find((item) => item.kind === kind && item.code === code);
    const digits = [...crypto.getRandomValues(new Uint8Array(6))].map((n) =>
      n.toString(16).padStart(2, "0"),
    );
    const name = same?.name ?? `my${digits.join("")}`;
    const title = `Your ${kind}, ${new Date().toLocaleString()}`;
    shelf.add([
      itemOf({ name, kind, title, summary: `${code.trim().split("\n").length} lines`, code }),
    ]);
    shelf.changed();
  }

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    const files = [...target.files];
    if (target.id === "files") preview(files);
    else if (files.length) openWorkspace(files[0]);
    target.value = ""; // so that the same file can be picked again
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    preview([...event.dataTransfer.files]);
  });
  document.addEventListener("click", (event) => {
    const { id, dataset } = origin(event, "button") ?? {};
    if (id === "preview-paste") {
      const { value } = /** @type {HTMLTextAreaElement} */ (element("#paste"));
      preview([new File([value], "pasted")]);
    } else if (id === "save-workspace")
      save("lmir-workspace.json", workspaceText([...shelf.items.values()]));
    else if (dataset?.run) run(dataset.run);
    else if (
      dataset?.remove &&
      confirm(`Remove “${shelf.items.get(dataset.remove)?.title}” from this browser?`)
    ) {
      shelf.remove(dataset.remove);
    }
  });
}
