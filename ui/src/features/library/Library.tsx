import "./library.css";

import { useVirtualizer } from "@tanstack/react-virtual";
import { FolderPlus, FolderSearch, LayoutGrid, Plus, SearchX, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { backend, type SourceId, type Vetting } from "../../backend";
import { useCommands } from "../../commands";
import { listCommands, useListCursor } from "../../commands/list";
import { Button, EmptyState, SearchField, Select, Split } from "../../components";
import { addFiles, addFolder, relink } from "../../source/add";
import { useSourceCard } from "../../source/queries";
import { VETTINGS } from "../../source/vetting";
import { notify } from "../../state/notices";
import { openSource, place, sourcesAmong } from "../../state/place";
import { useProjectQuery, write } from "../../state/project";
import { remembered, useStore } from "../../state/store";
import { count } from "../../text";
import { libraryCommands as commands } from "./commands";
import { Inspector } from "./Inspector";
import { removeSource, SourceCard } from "./SourceCard";

const inspectorWidth = remembered("inspector width", 310);

const NARROWEST_CARD = 220;
const MARGIN = 8;
/** A card's padding, name and facts. */
const CAPTION_HEIGHT = 62;

export function Library(): ReactNode {
  const [search, setSearch] = useState("");
  const [vetting, setVetting] = useState<Vetting | null>(null);
  const searchField = useRef<HTMLInputElement>(null);
  // A source must not leave a filtered list while its details are being typed.
  const [held, hold] = useState<SourceId[]>();
  const matching = useProjectQuery(
    ["source"],
    ["sources", search, vetting],
    () => backend.sourceIds(search, vetting),
    {
      keepPrevious: true,
    },
  ).data;
  const among = useStore(sourcesAmong);
  const listed = useMemo(() => {
    const wanted = among && new Set(among.ids);
    return wanted ? matching?.filter((id) => wanted.has(id)) : matching;
  }, [matching, among]);
  const ids = held ?? listed;
  const sayOfAll = (none: boolean) => async () => {
    const said = await write(() => backend.setNoNarrator(null, none));
    if (said) notify(said.summary);
  };
  useCommands(commands, {
    addFiles,
    addFolder,
    relink,
    noNarrators: sayOfAll(true),
    maybeNarrators: sayOfAll(false),
  });
  useCommands(listCommands, { search: () => searchField.current?.select() });

  const actions = (
    <>
      <Button icon={FolderPlus} command={commands.addFolder}>
        Add a folder
      </Button>
      <Button look="primary" icon={Plus} command={commands.addFiles}>
        Add media
      </Button>
    </>
  );
  if (ids === undefined) return null;
  if (ids.length === 0 && search === "" && vetting === null && among === null) {
    return (
      <EmptyState icon={LayoutGrid} title="Start with some footage" actions={actions}>
        Drop videos, stills, sound files or whole folders here. They stay where they are; the project only
        remembers them.
      </EmptyState>
    );
  }
  return (
    <>
      <div className="pane-bar">
        <SearchField ref={searchField} label="Search the sources" value={search} onChange={setSearch} />
        <Select<Vetting | null>
          label="Vetting"
          hideLabel
          options={[[null, "Any vetting"], ...VETTINGS]}
          value={vetting}
          onChange={setVetting}
        />
        {among && (
          <Button
            look="quiet"
            icon={X}
            label="Show the other sources too"
            onPress={() => sourcesAmong.set(null)}
          >
            {among.title}
          </Button>
        )}
        <span className="grow soft">{count(ids.length, "source")}</span>
        <Button look="quiet" icon={FolderSearch} command={commands.relink}>
          Find missing
        </Button>
        {actions}
      </div>
      {ids.length > 0 ? (
        <Grid ids={ids} onTyping={(typing) => hold(typing ? ids : undefined)} />
      ) : (
        <EmptyState icon={SearchX} title="No source matches">
          Try fewer letters, or any vetting.
        </EmptyState>
      )}
    </>
  );
}

function Grid({ ids, onTyping }: { ids: SourceId[]; onTyping: (typing: boolean) => void }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(innerWidth);
  const columns = Math.max(1, Math.floor(width / NARROWEST_CARD));
  const rowHeight = Math.round(((width / columns - 2 * MARGIN) * 9) / 16) + CAPTION_HEIGHT;
  const rows = useVirtualizer({
    count: Math.ceil(ids.length / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
  });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setWidth(entry.contentRect.width));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualiser keeps sizes until it is told to measure.
  useLayoutEffect(() => rows.measure(), [rows, rowHeight]);

  const [cursor, moveTo] = useListCursor({
    length: ids.length,
    columns,
    start: ids.indexOf(place.get().source ?? ""),
    reveal: (at) => rows.scrollToIndex(Math.floor(at / columns)),
  });
  const current = ids[cursor];
  const card = useSourceCard(current ?? null);
  useCommands(listCommands, {
    open: current !== undefined && (() => openSource(current)),
    remove: current !== undefined && (() => removeSource(current)),
  });

  return (
    <Split
      label="the details"
      width={inspectorWidth}
      at="end"
      side={
        card ? <Inspector key={current} card={card} onTyping={onTyping} /> : <div className="pane side" />
      }
    >
      <div className="pane-body library" ref={scroller}>
        <div style={{ height: rows.getTotalSize(), position: "relative" }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              className="library-row"
              style={{
                top: start,
                height: rowHeight,
                gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
              }}
            >
              {ids.slice(index * columns, (index + 1) * columns).map((id, column) => (
                <SourceCard
                  key={id}
                  id={id}
                  current={id === current}
                  onSelect={() => moveTo(index * columns + column)}
                />
              ))}{" "}
            </div>
          ))}{" "}
        </div>{" "}
      </div>
    </Split>
  );
}
