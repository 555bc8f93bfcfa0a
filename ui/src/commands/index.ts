export { isTextField, run, useCommands } from "./dispatch";
export { type Command, defineCommands } from "./table";
