import {
  type CallToolRequest,
  type CallToolResult,
  type Tool as ListedTool,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from '@modelcontextprotocol/server'
import manifest from '../../../package.json' with { type: 'json' }
import type { ToolSummary } from '../../../src-preload/contract/chats.ts'
import { MARKER, PLACEHOLDER } from '../../../src-preload/contract/text.ts'
import type { Kernel } from '../../tools/kernel.ts'
import { callWindowless, windowlessTools } from '../../tools/windowless.ts'
import { reportProgress } from './progress.ts'
import { toolResult } from './results.ts'

const INSTRUCTIONS =
  'Runs commands and reads files with secrets masked. All output is retained: when a preview is not enough, use ' +
  `read_output or search_output with its output_id instead of running the command again. ${MARKER} and ${PLACEHOLDER} ` +
  'stand for hidden values. Never write them into a command or a file; refer to the environment variable instead.'

export interface ServerParts {
  kernel: Kernel
  chatId: string
  /** The client is a program that takes secrets, not a model. */
  reveal: boolean
}

/**
 * The kernel's tools as an MCP server. The handlers are set on the protocol level because the result seam already
 * validates arguments, and unlike the SDK it masks what it says about them.
 */
export function createServer({ kernel, chatId, reveal }: ServerParts): McpServer {
  const mcp = new McpServer(
    { name: 'sotto', title: 'Sotto', version: manifest.version },
    { instructions: INSTRUCTIONS },
  )
  const { server } = mcp
  let sawPlaceholder = false

  async function callTool({ params }: CallToolRequest, context: ServerContext): Promise<CallToolResult> {
    const { name, arguments: args = {} } = params
    if (!windowlessTools(kernel).some((tool) => tool.name === name)) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, kernel.masker.string(`Unknown tool: ${name}`))
    }
    let outputId: string | undefined
    using _progress = reportProgress(context, () => (outputId ? describeOutput(outputId) : `Running ${name}`))
    const outcome = await callWindowless(kernel, {
      by: 'mcp',
      name,
      args,
      reveal,
      chatId,
      sawPlaceholder,
      signal: context.mcpReq.signal,
      show: (display) => {
        outputId = display.outputId
      },
    })
    sawPlaceholder ||= !reveal && (outcome.labels.length > 0 || outcome.secrets.length > 0)
    return server.projectCallToolResult(toolResult(outcome), undefined)
  }

  function describeOutput(id: string): string {
    return `${kernel.outputs.info(id).totalBytes} bytes so far in output ${id}`
  }

  server.registerCapabilities({ tools: { listChanged: true } })
  server.setRequestHandler('tools/list', () => ({ tools: listTools(kernel) }))
  server.setRequestHandler('tools/call', callTool)
  server.onclose = kernel.tools.onChange(() => mcp.sendToolListChanged())
  return mcp
}

function listTools(kernel: Kernel): ListedTool[] {
  const served = windowlessTools(kernel)
  return kernel.tools.summaries().flatMap((summary) => {
    const tool = served.find(({ name }) => name === summary.name)
    return tool ? listed(summary, tool.readOnly) : []
  })
}

function listed({ name, description, schema }: ToolSummary, readOnly = false): ListedTool {
  return {
    name,
    description,
    inputSchema: { ...(schema as object), type: 'object' },
    annotations: {
      readOnlyHint: readOnly,
      destructiveHint: !readOnly,
      idempotentHint: readOnly,
      openWorldHint: !readOnly,
    },
  }
}
