export { InputError } from "./spec/input-error.js";
