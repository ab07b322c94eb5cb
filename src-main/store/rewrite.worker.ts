import { workerData } from 'node:worker_threads'
import { connect, purge } from './database.ts'

const db = connect(workerData)
try {
  db.exec('VACUUM')
  purge(db)
} catch (error) {
  // An SqliteError loses its message on the way out of a worker.
  throw new Error(`The database could not be rewritten: ${(error as Error).message}`)
} finally {
  db.close()
}
