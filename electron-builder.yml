appId: app.stet.reviewer
productName: Stet
icon: resources/icons/icon.png
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: dist
# Every native package brings its own prebuilt binary.
npmRebuild: false
publish: null
electronLanguages: [en-US, en, zh-CN, zh_CN]

files:
  - out/{main,preload,renderer}/**
  - resources/**
  - '!resources/{installer.nsh,stet.cmd}'
  - '!**/*.{map,ts,mts,cts}'
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-*)'
  - '!node_modules/onnxruntime-node/bin/napi-v6/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/napi-v6/*/!(${arch})/**'
  # They serve only a graphics card.
  - '!node_modules/onnxruntime-node/**/*providers_*'
extraResources:
  - { from: out/THIRD-PARTY-NOTICES.md, to: THIRD-PARTY-NOTICES.md }
  - { from: LICENSE, to: LICENSE }
asarUnpack:
  - '**/*.node'
  # The system loads its shared library, and cannot look into the archive.
  - node_modules/onnxruntime-node/bin/**

win:
  target: [nsis, zip]
  # In a folder of its own, since beside Stet.exe the name `stet` would start that.
  extraFiles:
    - { from: resources/stet.cmd, to: bin/stet.cmd }
# Installs for one user, with no administrator's rights.
nsis:
  oneClick: true
  perMachine: false
  packElevateHelper: false
  include: resources/installer.nsh

mac:
  target: [dmg]
  # Signed ad hoc: Apple Silicon calls an unsigned download damaged. A hardened runtime would refuse its libraries.
  identity: '-'
  hardenedRuntime: false
  category: public.app-category.productivity
  # Offered under "Open With"; Word stays the default.
  fileAssociations:
    - { ext: [docx, docm, dotx, dotm], name: Word document, role: Viewer, rank: Alternate }

linux:
  target: [AppImage, deb, tar.gz]
  executableName: stet
  category: Office
  maintainer: The Stet developers
  mimeTypes:
    - application/vnd.openxmlformats-officedocument.wordprocessingml.document
    - application/vnd.openxmlformats-officedocument.wordprocessingml.template
    - application/vnd.ms-word.document.macroEnabled.12
