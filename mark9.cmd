@echo off
rem Runs the mark9 command from the unpacked archive, or from a checkout that has been built.
setlocal
set "mark9_jar=%~dp0lib\mark9.jar"
if not exist "%mark9_jar%" set "mark9_jar=%~dp0harness-cli\target\mark9.jar"
if not exist "%mark9_jar%" goto unbuilt

rem A project may need an older JDK for its build. JAVA_HOME then stays as it is for that, and Mark9 and its forks take a newer one.
set "mark9_java="
if defined MARK9_JAVA_HOME call :try "%MARK9_JAVA_HOME%"
if defined MARK9_JAVA_HOME goto chosen
if defined JAVA_HOME call :try "%JAVA_HOME%"
for %%j in (javac.exe) do call :try "%%~dp$PATH:j.."
for %%v in (Java "Eclipse Adoptium" Microsoft "Amazon Corretto" Zulu BellSoft) do for /d %%h in ("%ProgramFiles%\%%~v\*") do call :try "%%~h"
for /d %%h in ("%USERPROFILE%\.jdks\*") do call :try "%%~h"
:chosen
if not defined mark9_java goto nojava

rem Mark9 writes UTF-8, so the console reads that until it has ended.
for /f "tokens=2 delims=:." %%c in ('chcp') do set "mark9_page=%%c"
chcp 65001 >nul <nul
rem The parent only steers. With its simplest compiler it stays out of the forks' way.
"%mark9_java%" -XX:TieredStopAtLevel=1 -jar "%mark9_jar%" %*
set "mark9_status=%errorlevel%"
if defined mark9_page chcp %mark9_page% >nul <nul
exit /b %mark9_status%

:unbuilt
echo mark9: there is no jar yet. Run 'mvn package -Dquick' in this checkout. 1>&2
exit /b 2

:nojava
echo mark9: no Java 17 or later was found. Set MARK9_JAVA_HOME to such a JDK; your builds will keep JAVA_HOME. 1>&2
exit /b 2

rem Takes a JDK's folder if none has been taken yet, and if its release file has a version of 17 or more.
:try
if defined mark9_java exit /b
if not exist "%~1\bin\java.exe" exit /b
if not exist "%~1\release" exit /b
set "mark9_version=0"
for /f "usebackq tokens=1,2 delims==" %%a in ("%~1\release") do if "%%a"=="JAVA_VERSION" set "mark9_version=%%~b"
for /f "delims=.-+" %%a in ("%mark9_version%") do if %%a geq 17 set "mark9_java=%~1\bin\java.exe"
exit /b
