const SECRET_VARIABLES = ['EXPOSURE_AUDIT_API_KEY', 'EXPOSURE_AUDIT_API_SECRET', 'EXPOSURE_AUDIT_DATA_KEY'];

/** Gives the environment as it was, and removes the secrets from the one that child processes inherit. */
export function takeEnvironment(): NodeJS.ProcessEnv {
  const env = { ...process.env };
  for (const name of SECRET_VARIABLES) delete process.env[name];
  return env;
}
