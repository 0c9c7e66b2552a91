import { say } from "../../words";
import { IconButton, SelectField, type Choice } from "../controls";

interface Props {
  name: string;
  label: string;
  known: Choice[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** One or more of the choices, in an order that matters. */
export function OrderedList({ name, label, known, chosen, onChange }: Props) {
  const labelOf = (value: string) => known.find(([other]) => other === value)?.[1] ?? value;
  const raise = (value: string, at: number) => onChange(chosen.toSpliced(at, 1).toSpliced(at - 1, 0, value));
  const unused = known.filter(([value]) => !chosen.includes(value));
  return (
    <>
      <fieldset class="field">
        <legend>{label}</legend>
        <ol class="order">
          {chosen.map((value, at) => (
            <li key={value}>
              <span>{labelOf(value)}</span>
              <IconButton
                icon="up"
                label={say("setup.raise", { name: labelOf(value) })}
                disabled={at === 0}
                onClick={() => raise(value, at)}
              />
              <IconButton
                icon="close"
                label={say("setup.remove", { name: labelOf(value) })}
                disabled={chosen.length === 1}
                onClick={() => onChange(chosen.toSpliced(at, 1))}
              />
            </li>
          ))}
        </ol>
      </fieldset>
      {unused.length > 0 && (
        <SelectField
          name={name}
          label={say("setup.add_criterion")}
          value=""
          choices={[["", say("choose")], ...unused]}
          onChange={(value) => onChange([...chosen, value])}
        />
      )}
    </>
  );
}
