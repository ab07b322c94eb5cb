import '@fontsource-variable/inter/wght.css'
import '@fontsource-variable/jetbrains-mono/wght.css'
import './ui/theme.css'
import './ui/base.css'
import { createRoot } from 'react-dom/client'
import { App } from './App.tsx'
import { start } from './frame/start.ts'
import { attempt } from './ui/attempt.ts'

void attempt(start())
createRoot(document.getElementById('root') as HTMLElement).render(<App />)
