; For one user, so that it needs no administrator. scripts/windows.sh defines STAGE, ICON, VERSION and OUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID zlib
Name Clipwright
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Clipwright"

!define WINDOW "$INSTDIR\bin\clipwright-app.exe"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Clipwright"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!include MUI2.nsh
!include FileFunc.nsh
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program can't be removed, and must not lose the files around it.
!macro RemoveProgram
  again:
  ClearErrors
  Delete "${WINDOW}"
  Delete "$INSTDIR\bin\clipwright.exe"
  IfErrors 0 removed
  MessageBox MB_RETRYCANCEL "Clipwright is running. Close it, and try again." /SD IDCANCEL IDRETRY again
  Abort
  removed:
  Delete "$INSTDIR\bin\*.dll"
  RMDir "$INSTDIR\bin"
  RMDir /r "$INSTDIR\lib\gstreamer-1.0"
  RMDir "$INSTDIR\lib"
  RMDir /r "$INSTDIR\licences"
  RMDir /r "$INSTDIR\manual"
!macroend

Section
  ; An upgrade leaves no plugin of the earlier version.
  IfFileExists "${WINDOW}" 0 fresh
  !insertmacro RemoveProgram
  fresh:
  SetOutPath "$INSTDIR"
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  ; The shortcut starts there, and so do the file dialogs.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Clipwright.lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\.clipwright" "" Clipwright.Project
  WriteRegStr HKCU "${CLASSES}\Clipwright.Project" "" "Clipwright project"
  WriteRegStr HKCU "${CLASSES}\Clipwright.Project\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Clipwright.Project\shell\open\command" "" '"${WINDOW}" "%1"'
  WriteRegStr HKCU "${LISTING}" DisplayName Clipwright
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  ${RefreshShellIcons}
SectionEnd

; Projects, backups and models are the user's, and stay.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Clipwright.lnk"
  DeleteRegKey HKCU "${CLASSES}\.clipwright"
  DeleteRegKey HKCU "${CLASSES}\Clipwright.Project"
  DeleteRegKey HKCU "${LISTING}"
  ${RefreshShellIcons}
SectionEnd
