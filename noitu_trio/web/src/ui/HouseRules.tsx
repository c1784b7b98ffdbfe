import type { ComponentChildren } from "preact";
import type { Rules } from "../state/rules";
import { useApp } from "./context";
import { Switch } from "./Switch";

const TURN_LIMITS_MS = [5, 10, 15, 20, 30, 45, 60, 90, 120].map((seconds) => seconds * 1000);
const LIVES = [1, 2, 3];
const SWITCHES = ["twoSyllablesOnly", "noKillingWords", "wordVotes"] as const;

/** The rules that are in force, at a glance. */
export function RuleTags({ rules, children }: { rules: Rules; children?: ComponentChildren }) {
  const { copy } = useApp();
  return (
    <ul class="tags" aria-label={copy.options.title}>
      {children}
      {rules.turnLimitMs > 0 && <li>{copy.options.perTurn(rules.turnLimitMs / 1000)}</li>}
      {rules.lives > 1 && <li>{copy.game.lives(rules.lives)}</li>}
      {SWITCHES.map((name) => rules[name] && <li key={name}>{copy.options[name].label}</li>)}
    </ul>
  );
}

interface Props {
  rules: Rules;
  onChange(change: Partial<Rules>): void;
}

export function RuleControls({ rules, onChange }: Props) {
  const { copy } = useApp();
  const limits = [...new Set([rules.turnLimitMs, ...TURN_LIMITS_MS])].sort((a, b) => a - b);
  return (
    <>
      <label class="setting">
        {copy.options.turnLimit}
        <select
          value={rules.turnLimitMs}
          onChange={(event) => onChange({ turnLimitMs: Number(event.currentTarget.value) })}
        >
          {limits.map((ms) => (
            <option key={ms} value={ms}>
              {ms ? copy.seconds(ms / 1000) : copy.options.usualLimit}
            </option>
          ))}
        </select>
      </label>
      <div class="setting">
        {copy.options.lives}
        <span class="segments">
          {LIVES.map((lives) => (
            <button
              key={lives}
              type="button"
              aria-label={copy.game.lives(lives)}
              aria-pressed={lives === rules.lives}
              onClick={() => onChange({ lives })}
            >
              {lives}
            </button>
          ))}
        </span>
      </div>
      {SWITCHES.map((name) => (
        <Switch
          key={name}
          {...copy.options[name]}
          on={rules[name]}
          onChange={(on) => onChange({ [name]: on })}
        />
      ))}
    </>
  );
}
