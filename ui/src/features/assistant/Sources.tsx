import { useVirtualizer } from "@tanstack/react-virtual";
import { Captions, Check, LayoutGrid, Minus, PenLine, ScanSearch } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { sourceCommands as commands } from "../../assistant/commands";
import { askToStartJob } from "../../assistant/jobs";
import { useEndpoint } from "../../assistant/view";
import { LeavesTheMachine, NoEndpoint } from "../../assistant/Whereabouts";
import { backend, type SourceId, type Task, type Vetting } from "../../backend";
import { useCommands } from "../../commands";
import { listCommands, useListCursor } from "../../commands/list";
import { windowCommands } from "../../commands/project";
import { Badge, Button, Checkbox, EmptyState, Split } from "../../components";
import { confidence } from "../../source/SourceAssistance";
import { VETTINGS } from "../../source/vetting";
import { openSource } from "../../state/place";
import { useProjectQuery, write } from "../../state/project";
import { remembered } from "../../state/store";
import { count } from "../../text";
import { Keywords } from "./Keywords";

const keywordsWidth = remembered("keywords width", 260);
const ROW_HEIGHT = 44;

export function Sources(): ReactNode {
  const card = useEndpoint();
  const [category, setCategory] = useState("");
  const ids = useProjectQuery(["source"], ["sources", "", null], () => backend.sourceIds("", null)).data;
  if (card === undefined || ids === undefined) return null;
  if (card === null) return <NoEndpoint />;
  const toLibrary = <Button command={windowCommands.library}>Go to the Library</Button>;
  return (
    <Split
      label="the keywords"
      width={keywordsWidth}
      at="end"
      side={<Keywords category={category} onChange={setCategory} />}
    >
      <LeavesTheMachine notice={card.notice} />
      {ids.length > 0 ? (
        <Table ids={ids} category={category.trim() || null} />
      ) : (
        <EmptyState icon={LayoutGrid} title="No sources yet" actions={toLibrary}>
          Ask for keywords on the right, search a video site with them, and add what you find to the Library.
        </EmptyState>
      )}
    </Split>
  );
}

function Table({ ids, category }: { ids: SourceId[]; category: string | null }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const [at, moveTo] = useListCursor({ length: ids.length, reveal: (at) => rows.scrollToIndex(at) });
  const [ticked, setTicked] = useState<ReadonlySet<SourceId>>(new Set());
  const [sources, current] = [ids.filter((id) => ticked.has(id)), ids[at]];
  // Ticking a source is asking for it, whatever has been done for it before.
  const again = sources.length > 0;

  const tick = (id: SourceId): void =>
    setTicked(new Set(ticked.has(id) ? sources.filter((other) => other !== id) : [...sources, id]));
  const start = (job: Task) => () => askToStartJob(job);
  useCommands(commands, {
    tick: current !== undefined && (() => tick(current)),
    tickAll: () => setTicked(new Set(sources.length === ids.length ? [] : ids)),
    screen: start({ kind: "screen", sources, category, again }),
    caption: start({ kind: "caption", sources }),
    draft: start({ kind: "draft", sources, category, again }),
    admit: current !== undefined && (() => vet(current, "admitted")),
    reject: current !== undefined && (() => vet(current, "rejected")),
  });
  useCommands(listCommands, { open: current !== undefined && (() => openSource(current)) });

  return (
    <>
      <div className="pane-bar">
        <span className="grow one-line soft">
          {again
            ? `${count(sources.length, "source")} ticked`
            : "With none ticked, a job takes every source that needs it"}
        </span>
        <Button icon={ScanSearch} command={commands.screen}>
          Screen…
        </Button>
        <Button icon={Captions} command={commands.caption}>
          Caption…
        </Button>
        <Button look="primary" icon={PenLine} command={commands.draft}>
          Draft items…
        </Button>
      </div>
      <div className="work-row work-head label">
        <Checkbox
          label="Tick all"
          checked={sources.length === ids.length}
          onChange={(all) => setTicked(new Set(all ? ids : []))}
        />
        <span>Source</span>
        <span>Screening</span>
        <span>Vetting</span>
        <span>Captions</span>
        <span>Proposals</span>
        <span>Items</span>
      </div>
      <div className="pane-body" ref={scroller}>
        <ul className="work-rows" aria-label="Sources" style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const id = ids[index];
            return (
              id && (
                <li
                  key={id}
                  className="work-row"
                  aria-current={index === at}
                  style={{ top: start, height: ROW_HEIGHT }}
                  onPointerDown={() => moveTo(index)}
                >
                  <Cells id={id} ticked={ticked.has(id)} tick={() => tick(id)} />
                </li>
              )
            );
          })}
        </ul>
      </div>
      <p className="row work-keys small faint">
        <kbd>Space</kbd> tick <kbd>Y</kbd> admit <kbd>X</kbd> reject <kbd>Enter</kbd> watch
      </p>
    </>
  );
}

/** The same key again takes it back, as in the Library. */
function vet(id: SourceId, wanted: Vetting): Promise<unknown> {
  return write(async () => {
    const source = (await backend.sourceCard(id))?.source;
    const vetting = source?.vetting === wanted ? "candidate" : wanted;
    if (source) await backend.saveRevision({ source: [source, { ...source, vetting }] });
  });
}

function Cells({ id, ticked, tick }: { id: SourceId; ticked: boolean; tick: () => void }): ReactNode {
  const work = useProjectQuery(["source", "cue", "caption", "clips", "item"], ["source work", id], () =>
    backend.sourceWork(id),
  ).data;
  if (!work) return null;
  const { name, category, screening, admitted, clips, captions, proposals, items } = work;
  const facts = [category, clips > 0 && !work.has_narration && "no narration"].filter(Boolean);
  return (
    <>
      <Checkbox label={`Tick ${name}`} checked={ticked} onChange={tick} />
      <span className="work-cell">
        <span className="one-line" dir="auto">
          {name}
        </span>
        <span className="one-line small faint">{facts.join(" · ")}</span>
      </span>
      {screening ? (
        <span className="work-cell" title={screening.reason}>
          <span className="row">
            <Badge tone={admitted ? "good" : "plain"} icon={admitted ? Check : Minus}>
              {admitted ? "For vetting" : "Screened out"}
            </Badge>
            <span className="soft">{confidence(screening.confidence)}</span>
          </span>
          <span className="one-line small faint" dir="auto">
            {screening.reason}
          </span>
        </span>
      ) : (
        <span className="faint">Not screened</span>
      )}
      <span className="soft">{VETTINGS.find(([value]) => value === work.vetting)?.[1]}</span>
      <span>{clips > 0 ? `${captions} of ${clips}` : "–"}</span>
      <span>{proposals || "–"}</span>
      <span>{items || "–"}</span>
    </>
  );
}
