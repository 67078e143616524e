export { default } from "starfray-table/table.js";
