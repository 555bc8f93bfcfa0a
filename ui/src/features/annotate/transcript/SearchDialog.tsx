import { Search } from "lucide-react";
import { type ReactNode, useDeferredValue } from "react";
import { Autocomplete, Input, Menu, MenuItem, TextField } from "react-aria-components";
import { backend, type Cue } from "../../../backend";
import { Dialog, finishDialog, useDialogState } from "../../../components";
import { selectOnFocus } from "../../../components/selectOnFocus";
import { useProjectQuery } from "../../../state/project";
import { clock, count } from "../../../text";
import { showMoment } from "./showMoment";

export function TranscriptSearch(): ReactNode {
  const [typed, setTyped] = useDialogState(["search transcripts"], "");
  const search = useDeferredValue(typed);
  const found = useProjectQuery(["cue"], ["cue search", search], () => backend.searchCues(search), {
    keepPrevious: true,
  }).data;
  const show = ({ source, span }: Cue): Promise<void> => {
    finishDialog();
    return showMoment(source, span.start_ns);
  };
  return (
    <Dialog title="Search all transcripts" wide>
      <Autocomplete inputValue={typed} onInputChange={setTyped}>
        <TextField className="input" aria-label="Words" autoFocus>
          <Search />
          <Input dir="auto" placeholder="Words that were said" onFocus={selectOnFocus} />
        </TextField>
        <Menu className="palette-list" aria-label="Cues">
          {found?.hits.map(([cue, name]) => (
            <MenuItem key={cue.id} className="menu-item" textValue={cue.text} onAction={() => show(cue)}>
              <bdi className="grow one-line">{cue.text}</bdi>
              <span className="faint small">
                <bdi>{name}</bdi> {clock(cue.span.start_ns)}
              </span>
            </MenuItem>
          ))}
        </Menu>
      </Autocomplete>
      <p className="soft small">
        {found && count(found.total, "cue")}
        {found && found.total > found.hits.length && `; the first ${found.hits.length} are shown`}
      </p>
    </Dialog>
  );
}
