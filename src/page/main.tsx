import { render } from "preact";
import { WhatIf } from "./what-if.js";

const place = document.getElementById("what-if");
if (place?.dataset.cases) {
  place.replaceChildren();
  render(<WhatIf cases={JSON.parse(place.dataset.cases)} />, place);
}
