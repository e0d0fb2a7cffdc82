; The per-user installer. downloads.py defines VERSION, WORK and OUT.

; Debian's NSIS can make a 64-bit installer, which 64-bit Wine needs. NSIS for Windows cannot.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Treestrap"
!define PROJECT_KEY "Software\Classes\Treestrap.Project"
!define SUFFIX_KEY "Software\Classes\.treestrap"
!define PROGRAM "$INSTDIR\treestrap-gui.exe"

Name "Treestrap"
OutFile "${OUT}"
BrandingText "Treestrap ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Treestrap"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${WORK}\work\treestrap\treestrap.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Treestrap ${VERSION} for you alone. It needs no \
  administrator rights and no internet connection.$\n$\nAn earlier version is replaced. Your \
  projects stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Treestrap"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "Treestrap installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

; Windows does not let a running program's file be opened for writing.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "$INSTDIR\${FILE}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "Treestrap is running. Save your work, close it, and choose Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RefuseWhileRunning
  !insertmacro WaitUntilClosed treestrap-gui.exe
  !insertmacro WaitUntilClosed treestrap.exe
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_ICONSTOP "Treestrap needs 64-bit Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RefuseWhileRunning
  ; An earlier version's libraries, left among the new ones, could be loaded in their place.
  ${If} ${FileExists} "${PROGRAM}"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${WORK}\treestrap\*"
  SetOutPath "$DOCUMENTS" ; where the program starts, and so where its file dialogs first open
  CreateShortcut "$SMPROGRAMS\Treestrap.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${SUFFIX_KEY}" "" "Treestrap.Project"
  WriteRegStr HKCU "${PROJECT_KEY}" "" "Treestrap project"
  WriteRegStr HKCU "${PROJECT_KEY}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${PROJECT_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Treestrap"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RefuseWhileRunning
  !include "${WORK}\remove.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Treestrap.lnk"
  DeleteRegKey HKCU "${SUFFIX_KEY}"
  DeleteRegKey HKCU "${PROJECT_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  ${RefreshShellIcons}
SectionEnd
