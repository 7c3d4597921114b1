; Installs the folder STAGE for the user who runs it, so it needs no administrator. package.sh gives the definitions.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Stockade"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\stockade.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Stockade. Your settings, saves and replays are kept."

Name "Stockade"
BrandingText "Stockade ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Stockade"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running can be neither replaced nor removed, and cannot be opened for writing.
!macro RequireClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${PROGRAM} is running. Close it first." /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 18362
        MessageBox MB_ICONSTOP "Stockade needs Windows 10, version 1903 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section Install
    !insertmacro RequireClosed stockade.exe
    !insertmacro RequireClosed stockade-server.exe
    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Stockade.lnk" "$INSTDIR\stockade.exe"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Stockade"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\stockade.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Stockade authors"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Only what was installed is removed, file by file, since the folder may have come to hold the player's own.
Section Uninstall
    !insertmacro RequireClosed stockade.exe
    !insertmacro RequireClosed stockade-server.exe
    Delete "$SMPROGRAMS\Stockade.lnk"
    Delete "$INSTDIR\uninstall.exe"
    !include "${REMOVALS}"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
