# Read by scripts/package.mjs. Paths are relative to the project, but those in `files` to the staged app.
appId: app.sotto.desktop
artifactName: sotto-${version}-${os}-${arch}.${ext}
directories:
  app: dist/app
  buildResources: resources
icon: resources/icon.png
electronLanguages: [en, en-US]

# The native modules use Node-API, so one build serves every Electron.
npmRebuild: false

files:
  - '**'
  - '!node_modules/better-sqlite3/{build,deps,src}'
  - '!node_modules/node-pty/{deps,scripts,src,third_party}'
  - '!node_modules/{better-sqlite3,node-pty}/prebuilds/!(${platform}-*){,/**}'
  - '!**/*.{map,pdb}'

# The system can't load or run what is inside an archive.
asarUnpack:
  - node_modules/better-sqlite3/**/*.node
  - node_modules/node-pty/**
  - node_modules/@vscode/ripgrep-*/**
  - node_modules/@anthropic-ai/sandbox-runtime/vendor/**

# Another program must not be able to borrow the app's identity, and with it the key to the vault.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  resetAdHocDarwinSignature: true

linux:
  target: [AppImage, tar.gz]
  category: Development
mac:
  target: [dmg]
  category: public.app-category.developer-tools
win:
  target: [nsis]
