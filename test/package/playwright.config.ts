// scripts/package.mjs runs these tests on the app that it has just packed.
import { defineConfig } from '@playwright/test'
import base from '../../playwright.config.ts'

export default defineConfig({ ...base, testDir: '.', outputDir: '../../test-results' })
