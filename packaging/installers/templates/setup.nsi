; Setup.exe [/S] [/ALLUSERS] [/D=folder]. The build fills in the values between at signs.

Unicode true
; Wine without 32-bit support needs the 64-bit stub, which the Windows release of NSIS does not have.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh
!include WinVer.nsh
!include x64.nsh

!define NAME "@NAME@"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define UNCHOSEN "$TEMP\unchosen\${NAME}"
!define CANNOT 2
!define RUNNING 3
!define NOT_ADMINISTRATOR 740

Name "${NAME}"
InstallDir "${UNCHOSEN}" ; Its last part is added to a folder that the user browses to.
OutFile "@OUTPUT@"
BrandingText "${NAME} @VERSION@"
VIProductVersion "@NUMBERS@"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "@VERSION@"
VIAddVersionKey FileVersion "@VERSION@"
VIAddVersionKey FileDescription "${NAME} installer"
VIAddVersionKey LegalCopyright "See @NOTICES@"
@SIGNING@

Var Scope ; "user" or "machine"

!define MUI_ICON "app.ico"
!define MUI_UNICON "app.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "welcome.bmp"
!define MUI_DIRECTORYPAGE_TEXT_TOP "@SUMMARY@.$\n$\nIt needs no Python and no network. Click Install to go on."
!define MUI_FINISHPAGE_TEXT "${NAME} is in the Start menu. Its Help menu has the manual."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your scenes and other files stay where they are."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Refuse status text
    MessageBox MB_OK|MB_ICONSTOP "${text}" /SD IDOK
    SetErrorLevel ${status}
    Quit
!macroend

!macro Given switch
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 "${switch}" $0
!macroend

!macro ChooseScope
    SetRegView 64
    StrCpy $Scope user
    !insertmacro Given /ALLUSERS
    ${IfNot} ${Errors}
        StrCpy $Scope machine
        SetShellVarContext all
    ${EndIf}
!macroend

!macro IsAdministrator
    System::Call "shell32::IsUserAnAdmin() i .r0"
!macroend

; A library that is in use cannot be opened for writing.
!macro RequireClosed folder
    ${Do}
        System::Call 'kernel32::CreateFileW(w "${folder}\@LOCKED@", i 0x40000000, i 7, p 0, i 3, i 0, p 0) p .r0 ?e'
        Pop $1
        System::Call "kernel32::CloseHandle(p r0)"
        ${If} $1 <> 32 ; ERROR_SHARING_VIOLATION
            ${ExitDo}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "${NAME} is running. Save your work, close it, and click Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro SearchPath action
    nsExec::Exec '"$INSTDIR\runtime\python.exe" -I -B "$INSTDIR\runtime\search_path.py" ${action} $Scope "$INSTDIR\bin"'
    Pop $0
!macroend

!macro Associate ending title
    WriteRegStr SHCTX "Software\Classes\.${ending}" "" "${NAME}.${ending}"
    WriteRegStr SHCTX "Software\Classes\${NAME}.${ending}" "" "${title}"
    WriteRegStr SHCTX "Software\Classes\${NAME}.${ending}" AppUserModelID "@APP_ID@"
    WriteRegStr SHCTX "Software\Classes\${NAME}.${ending}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr SHCTX "Software\Classes\${NAME}.${ending}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate ending
    ReadRegStr $0 SHCTX "Software\Classes\.${ending}" ""
    ${If} $0 == "${NAME}.${ending}"
        DeleteRegKey SHCTX "Software\Classes\.${ending}"
    ${EndIf}
    DeleteRegKey SHCTX "Software\Classes\${NAME}.${ending}"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Function .onInit
    ${IfNot} ${RunningX64}
    ${OrIfNot} ${AtLeastBuild} 17763
        !insertmacro Refuse ${CANNOT} "${NAME} needs 64-bit Windows 10, version 1809 or later."
    ${EndIf}
    !insertmacro ChooseScope
    !insertmacro IsAdministrator
    ${If} $Scope == machine
    ${AndIf} $0 = 0
        !insertmacro Refuse ${NOT_ADMINISTRATOR} "To install for all users, run this as an administrator."
    ${EndIf}
    ${If} $INSTDIR == "${UNCHOSEN}"
        ; NSIS drops a /D that names no usable place, and hides it from $CMDLINE.
        System::Call "kernel32::GetCommandLineW() w .r0"
        ClearErrors
        ${GetOptions} $0 "/D=" $0
        ${IfNot} ${Errors}
            !insertmacro Refuse ${CANNOT} "/D must come last, with no quotes, and name a folder on a drive that exists."
        ${EndIf}
        ReadRegStr $INSTDIR SHCTX "${ENTRY}" InstallLocation
    ${EndIf}
    ${If} $INSTDIR != ""
    ${ElseIf} $Scope == machine
        StrCpy $INSTDIR "$PROGRAMFILES64\${NAME}"
    ${Else}
        StrCpy $INSTDIR "$LOCALAPPDATA\Programs\${NAME}"
    ${EndIf}
FunctionEnd

; The earlier version's own uninstaller knows exactly which files are its own.
Function RemoveEarlier
    ${If} ${FileExists} "$R0\@UNINSTALLER@"
    ${AndIf} $R0 != ""
        !insertmacro RequireClosed $R0
        DetailPrint "Removing the earlier version"
        ExecWait '"$R0\@UNINSTALLER@" /S /UPGRADE $R1 _?=$R0' $0
        ${If} $0 <> 0
            !insertmacro Refuse ${CANNOT} "The earlier version in $R0 could not be removed."
        ${EndIf}
        Delete "$R0\@UNINSTALLER@"
        RMDir $R0
    ${EndIf}
FunctionEnd

; The taskbar shows a window with the icon and the name of the shortcut that has its id, and pins that shortcut.
Function MakeShortcut
    SetOutPath $INSTDIR
    CreateShortcut /NoWorkingDir "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}" "" "${PROGRAM}" 0 SW_SHOWNORMAL "" "@SUMMARY@"
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IShellLink} r0 ""
    ${If} $0 P<> 0
        ${IUnknown::QueryInterface} $0 '("${IID_IPersistFile}", .r1)'
        ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}", .r2)'
        ${If} $1 P<> 0
        ${AndIf} $2 P<> 0
            ${IPersistFile::Load} $1 '("$SMPROGRAMS\${NAME}.lnk", 2)'
            System::Call '*(&w128 "@APP_ID@") p .r3'
            System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID}) p .r4'
            System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR},, p r3) p .r5'
            ${IPropertyStore::SetValue} $2 '($4, $5)'
            ${IPropertyStore::Commit} $2 ""
            ${IPersistFile::Save} $1 '("$SMPROGRAMS\${NAME}.lnk", 1)'
            ${IUnknown::Release} $1 ""
            ${IUnknown::Release} $2 ""
        ${EndIf}
        ${IUnknown::Release} $0 ""
    ${EndIf}
FunctionEnd

Section
    StrCpy $R1 ""
    ${IfThen} $Scope == machine ${|} StrCpy $R1 /ALLUSERS ${|}

    ; Before anything is removed.
    CreateDirectory $INSTDIR
    ClearErrors
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        !insertmacro Refuse ${CANNOT} "You cannot write to $INSTDIR. Run this again and choose another folder."
    ${EndIf}
    Delete $0

    ReadRegStr $R0 SHCTX "${ENTRY}" InstallLocation
    Call RemoveEarlier
    StrCpy $R0 $INSTDIR
    Call RemoveEarlier

    ; First, so that an install that is cut short can still be removed.
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\@UNINSTALLER@"
    WriteRegStr SHCTX "${ENTRY}" DisplayName "${NAME}"
    WriteRegStr SHCTX "${ENTRY}" DisplayVersion "@VERSION@"
    WriteRegStr SHCTX "${ENTRY}" DisplayIcon "${PROGRAM}"
    WriteRegStr SHCTX "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr SHCTX "${ENTRY}" UninstallString '"$INSTDIR\@UNINSTALLER@" $R1'
    WriteRegStr SHCTX "${ENTRY}" QuietUninstallString '"$INSTDIR\@UNINSTALLER@" /S $R1'
    WriteRegDWORD SHCTX "${ENTRY}" EstimatedSize @KILOBYTES@
    WriteRegDWORD SHCTX "${ENTRY}" NoModify 1
    WriteRegDWORD SHCTX "${ENTRY}" NoRepair 1

    DetailPrint "Copying files"
    SetDetailsPrint none
@COPY@
    SetDetailsPrint both

    Call MakeShortcut
@ASSOCIATE@
    !insertmacro SearchPath add
    !insertmacro TellExplorer
SectionEnd

Function un.onInit
    !insertmacro ChooseScope
    ; Started by a double click, it has to find out for itself.
    ReadRegStr $0 HKLM "${ENTRY}" InstallLocation
    ${If} $0 == $INSTDIR
        StrCpy $Scope machine
        SetShellVarContext all
    ${EndIf}
    !insertmacro IsAdministrator
    ${If} $Scope == machine
    ${AndIf} $0 = 0
        ${IfNot} ${Silent}
            ExecShell runas "$INSTDIR\@UNINSTALLER@" /ALLUSERS
        ${EndIf}
        SetErrorLevel ${NOT_ADMINISTRATOR}
        Quit
    ${EndIf}
FunctionEnd

; Only the files that were installed, one by one: the user may have saved their own in any of these folders.
Section Uninstall
    !insertmacro RequireClosed $INSTDIR
    !insertmacro SearchPath remove
    DetailPrint "Removing files"
    SetDetailsPrint none
@DELETE@
    SetDetailsPrint both

    ; An upgrade keeps the shortcut, and so its pins.
    !insertmacro Given /UPGRADE
    ${If} ${Errors}
        Delete "$SMPROGRAMS\${NAME}.lnk"
@DISSOCIATE@
        DeleteRegKey SHCTX "${ENTRY}"
        !insertmacro TellExplorer
        Delete "$INSTDIR\@UNINSTALLER@"
        RMDir $INSTDIR
    ${EndIf}
SectionEnd
