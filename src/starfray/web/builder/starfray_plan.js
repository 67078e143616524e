export { default } from "starfray-builder/plan.js";
