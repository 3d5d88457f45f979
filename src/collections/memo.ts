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

/** Remembers a function's result for each object, for as long as that object lives. The object must not change. */
export function weakMemo<A extends object, R>(compute: (argument: A) => R): (argument: A) => R {
  const results = new WeakMap<A, R>();
  return (argument) => {
    const result = results.get(argument);
    if (result !== undefined) return result;
    results.set(argument, compute(argument));
    return results.get(argument) as R;
  };
}

/** Works a value out when it is first asked for. */
export function once<R>(compute: () => R): () => R {
  const remembered = memo<void, R>(compute);
  return () => remembered();
}
