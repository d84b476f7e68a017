// The manual of diagnostics, the gallery of pitfalls and the timing model's errors, as the page
// loads them. crates/web/src/page/gallery/guide.rs reads this.

import { fidelity } from "./fidelity.js";
import { entries } from "./manual.js";
import { topics } from "./pitfalls.js";

export const guide = () => ({ entries: entries(), topics: topics(), fidelity: fidelity() });
