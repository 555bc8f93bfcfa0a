import "./controls.css";
import "./overlays.css";
import "./panes.css";

export { Badge, type Tone } from "./Badge";
export { Button } from "./Button";
export { CommandMenu, CommandSection } from "./CommandMenu";
export { confirm } from "./confirm";
export { closeDialog, Dialog, dialog, finishDialog } from "./Dialog";
export { useDialogState } from "./dialogState";
export { EmptyState } from "./EmptyState";
export { FormDialog } from "./FormDialog";
export { Checkbox, GrowingText, NumberField, SearchField, SuggestField, TextField } from "./fields";
export { Keys } from "./Keys";
export { EstimatePlot, Plotter } from "./plot/Plotter";
export { Segmented } from "./Segmented";
export { Select } from "./Select";
export { Split } from "./Split";
export { type Tab, TabbedPane } from "./TabbedPane";
