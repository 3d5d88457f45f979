export const EXIT = { done: 0, exceeds: 1, badInput: 2, notAPass: 3, bug: 70, interrupted: 130 } as const;
