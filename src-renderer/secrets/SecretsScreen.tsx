import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/Button.tsx'
import { Screen } from '../ui/Screen.tsx'
import { AddSecretDialog } from './AddSecretDialog.tsx'
import { HistorySection } from './HistorySection.tsx'
import { KnownSection } from './KnownSection.tsx'
import { ScrubBanners } from './ScrubBanners.tsx'
import { VaultSection } from './VaultSection.tsx'
import './SecretsScreen.css'

export function SecretsScreen(): ReactNode {
  const [adding, setAdding] = useState(false)
  return (
    <Screen
      title="Secrets"
      description="What Sotto keeps out of chats, outputs and logs, and away from the model. No value is ever shown here."
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add a secret
        </Button>
      }
    >
      <ScrubBanners />
      <VaultSection />
      <KnownSection />
      <HistorySection />
      {adding && <AddSecretDialog onClose={() => setAdding(false)} />}
    </Screen>
  )
}
