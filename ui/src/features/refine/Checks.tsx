import type { ReactNode } from "react";
import { backend, type Profile, type RuleCard, type RuleGroup, type RuleList } from "../../backend";
import { Button, Checkbox, Select } from "../../components";
import { SeverityIcon } from "../../item/SeverityIcon";
import { useProjectQuery, write } from "../../state/project";
import { count } from "../../text";
import { lacksMeaning, MeaningNotChecked, SAME_MEANING } from "./meaning";
import { showGroup } from "./view";

const PROFILES: Record<Profile, { title: string; about: string }> = {
  general: { title: "General", about: "Only the checks that hold for any benchmark." },
  musebench: {
    title: "MuseBench",
    about: "4 to 8 options, no names, a stem that starts from the clip, and evidence free of narration.",
  },
  worldsense: { title: "WorldSense", about: "3 or 4 options and one answer. Speech counts as evidence." },
  shotbench: { title: "ShotBench", about: "4 options, or one subclass of terms, and one answer." },
};
const GROUPS: Record<RuleGroup, string> = {
  Exclusivity: "Is there exactly one right answer?",
  Leaks: "Can it be answered without watching?",
  Form: "Does it follow the benchmark's conventions?",
};

export function useRules(): RuleList | undefined {
  return useProjectQuery(["any"], ["rules"], backend.rules).data;
}

export function Checks(): ReactNode {
  const list = useRules();
  if (!list) return <p className="waiting">Checking the items…</p>;
  const profiles = Object.entries(PROFILES).map(([name, { title }]) => [name as Profile, title] as const);
  return (
    <div className="pane-body">
      <div className="stack checks">
        <div className="row policy-row">
          <Select
            label="Profile"
            options={profiles}
            value={list.profile}
            onChange={(profile) => write(() => backend.setChecks(profile, []))}
          />
          <p className="soft grow">{PROFILES[list.profile].about}</p>
        </div>
        {Object.entries(GROUPS).map(([group, question]) => (
          <section key={group}>
            <h2 className="section-title">
              {group} <span className="soft">{question}</span>
            </h2>
            <ul>
              {list.rules
                .filter((rule) => rule.group === group)
                .map((rule) => (
                  <Rule key={rule.name} rule={rule} list={list} />
                ))}
            </ul>
          </section>
        ))}
      </div>
    </div>
  );
}

function Rule({ rule, list }: { rule: RuleCard; list: RuleList }): ReactNode {
  const applies = rule.profiles.includes(list.profile);
  const unread = rule.name === SAME_MEANING && lacksMeaning(list);
  return (
    <li className="rule" data-idle={!rule.runs || undefined}>
      <div className="rule-name">
        <Checkbox
          checked={!rule.off}
          onChange={(on) => write(() => backend.setChecks(null, [[rule.name, on]]))}
        >
          {rule.title}
        </Checkbox>
        <span className="row small faint">
          <SeverityIcon severity={rule.severity} /> {rule.name}
        </span>
      </div>
      <div>
        <p>
          {rule.finds} <span className="soft">{rule.why}</span>
        </p>
        <p className="faint small">{rule.example}</p>
        {unread && <MeaningNotChecked list={list} />}
      </div>
      <div className="rule-count small faint">
        {rule.open > 0 && <Button onPress={() => showGroup(rule.name)}>{count(rule.open, "item")}</Button>}
        {rule.open === 0 && rule.runs && rule.unchecked === 0 && "None found"}
        {rule.runs && rule.unchecked > 0 && (
          <span title={unread ? undefined : "The taxonomy has no terms for their categories"}>
            {rule.unchecked.toLocaleString("en")} not checked
          </span>
        )}
        {rule.off && "Switched off"}
        {!rule.off && !applies && `Only for ${rule.profiles.map((name) => PROFILES[name].title).join(", ")}`}
        {rule.waived > 0 && <span>{rule.waived.toLocaleString("en")} waived</span>}
      </div>
    </li>
  );
}
