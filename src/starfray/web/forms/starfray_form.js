export { default } from "starfray-forms/form.js";
