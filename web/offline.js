// Says when the site is stored for use with no network, and offers a newer version.
import { element, site } from "./site.js";

export async function prepareForOffline() {
  const workers = navigator.serviceWorker; // only on https and on localhost
  const registration = site.assets && (await workers?.register("sw.js").catch(() => {}));
  if (!registration) return;

  const show = () => {
    element("#offline").hidden = registration.active?.state !== "activated";
    element("#update").hidden = !(registration.waiting && registration.active);
  };
  const watch = () => {
    for (const one of [registration.installing, registration.waiting, registration.active]) {
      one?.addEventListener("statechange", show);
    }
    show();
  };
  registration.addEventListener("updatefound", watch);
  watch();

  element("#update button").addEventListener("click", () =>
    registration.waiting?.postMessage("take over"),
  );
  // The old version's files are gone once a new one takes over, so every open tab must follow.
  let controlled = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    if (controlled) location.reload();
    controlled = true;
  });
}
