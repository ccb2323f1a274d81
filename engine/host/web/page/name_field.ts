import { element } from "./dom";
import { keepWhatFits } from "./fit";

/** As many as the engine's `Name` holds. */
const MAX_BYTES = 64;

export const nameField = element("name", HTMLInputElement);

// It stops where the server would cut, so that players see the name they will get.
keepWhatFits(nameField, () => MAX_BYTES);
