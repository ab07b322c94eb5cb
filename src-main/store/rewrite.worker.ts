import { workerData } from 'node:worker_threads'
import { openDatabase, purge } from './database.ts'

const { db } = openDatabase(workerData)
try {
  db.exec('VACUUM')
  purge(db)
} catch (error) {
  // An SqliteError loses its message on the way out of a worker.
  throw new Error(`The database could not be rewritten: ${(error as Error).message}`)
} finally {
  db.close()
}
