// Lends the tests' helpers the `t.after` that they clean up with.

export async function scoped(work) {
  const hooks = [];
  try {
    return await work({ after: (hook) => hooks.push(hook) });
  } finally {
    for (const hook of hooks) await hook();
  }
}
