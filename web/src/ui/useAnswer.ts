import { useEffect, useState } from "preact/hooks";

interface Asked<Answer> {
  answer?: Answer;
  failure?: unknown;
}

/** The latest answer to a question that is asked again when `inputs` change, after `pause` milliseconds of quiet. */
export function useAnswer<Answer>(
  question: () => Promise<Answer> | undefined,
  inputs: unknown[],
  pause = 0,
): Asked<Answer> {
  const [asked, setAsked] = useState<Asked<Answer>>({});
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => {
      Promise.resolve(question()).then(
        (answer) => wanted && setAsked({ answer }),
        (failure: unknown) => wanted && setAsked({ failure }),
      );
    }, pause);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return asked;
}
