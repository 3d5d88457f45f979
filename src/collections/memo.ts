/** Remembers a function's results, by its argument or by `keyOf` it. */
export function memo<A, R>(
  compute: (argument: A) => R,
  keyOf: (argument: A) => unknown = (argument) => argument,
): (argument: A) => R {
  const results = new Map<unknown, R>();
  return (argument) => {
    const key = keyOf(argument);
    if (!results.has(key)) results.set(key, compute(argument));
    return results.get(key) as R;
  };
}
