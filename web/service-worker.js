// Keeps one whole version of the site. The build puts the list of its files before this.
import { precacheAndRoute } from "workbox-precaching";

precacheAndRoute(Reflect.get(self, "FILES"), { ignoreURLParametersMatching: [/.*/] });

// A new version waits until the user asks for it.
self.addEventListener("message", () => Reflect.get(self, "skipWaiting").call(self));
self.addEventListener("activate", () => Reflect.get(self, "clients").claim());
