import { z } from 'zod'

/** PATH_MAX on Linux, the highest of the systems' usual limits. */
const MAX_PATH = 4096

export const pathArgument = z.string().min(1).max(MAX_PATH).describe('Absolute, or relative to the workspace.')

/** Models often send an empty path for the workspace. */
export const placeArgument = z.string().max(MAX_PATH).optional()

export const walkArguments = {
  glob: z
    .string()
    .max(1000)
    .optional()
    .describe('Only files that match, such as *.ts or src/**/*.{js,css}; !GLOB excludes.'),
  include_ignored: z.boolean().optional().describe('Also the files that .gitignore names.'),
}
