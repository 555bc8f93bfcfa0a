import "./controls.css";
import "./overlays.css";

export { Badge, type Tone } from "./Badge";
export { Button } from "./Button";
export { closeDialog, Dialog, dialog } from "./Dialog";
export { EmptyState } from "./EmptyState";
export { Checkbox, GrowingText, SearchField, SuggestField, TextField } from "./fields";
export { Keys } from "./Keys";
export { Select } from "./Select";
export { Split } from "./Split";
