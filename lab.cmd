@echo off
rem Starts the lab command. In a checkout it first builds what has changed; as bin\lab.cmd in the package it needs only a JDK.
setlocal
set "ROOT=%~dp0"
set "ROOT=%ROOT:~0,-1%"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

"%JAVA%" -version >nul 2>&1
if errorlevel 1 goto no_java
set "MAJOR=0"
for /f "tokens=3" %%v in ('call "%JAVA%" -version 2^>^&1 ^| findstr /c:" version "') do for /f "delims=.-+" %%m in ("%%~v") do set "MAJOR=%%m"
if %MAJOR% LSS 17 goto old_java

set "CHECKOUT="
for %%d in ("%ROOT%\..") do set "JARS=%%~fd"
if not exist "%ROOT%\pom.xml" goto run

set "CHECKOUT=%ROOT%"
set "JARS=%ROOT%\kit\cli\target"
if not exist "%JARS%\built" goto build
powershell -NoProfile -Command "$built = (Get-Item -LiteralPath \"$env:JARS\built\").LastWriteTime; if (Get-ChildItem -LiteralPath $env:ROOT -Recurse -File | Where-Object { $_.LastWriteTime -gt $built -and $_.FullName -match '\\pom\.xml$|\\src\\main\\' }) { exit 1 }"
if not errorlevel 1 goto run

:build
set "MAVEN="
for /f "tokens=3" %%v in ('call mvn -B -v 2^>nul ^| findstr /c:"Apache Maven"') do set "MAVEN=%%v"
if not defined MAVEN goto no_maven
echo %MAVEN%| findstr /r /c:"^[12]\." /c:"^3\.[0-7]\." >nul
if not errorlevel 1 goto old_maven
echo Building the lab (the first build downloads Kafka) ... 1>&2
for %%d in (lib lessons scala-era) do if exist "%JARS%\%%d" rmdir /s /q "%JARS%\%%d"
if not exist "%JARS%" mkdir "%JARS%"
if exist "%JARS%\built" del "%JARS%\built"
echo building>"%JARS%\building"
call mvn -B -q -f "%ROOT%\pom.xml" -pl kit/cli -am -Dmaven.test.skip -Dassembly.skipAssembly package 1>&2
if errorlevel 1 exit /b 1
move /y "%JARS%\building" "%JARS%\built" >nul

:run
rem From JDK 24 on, the broker's way of unmapping its index files draws a warning.
set "FLAGS=-Dsun.misc.unsafe.memory.access=allow"
rem SQLite and the compression codecs are native code, which newer JDKs warn about.
if %MAJOR% GEQ 22 set "FLAGS=%FLAGS% --enable-native-access=ALL-UNNAMED"
rem Lessons 03 and 04 measure throughput, so they and a broker that stays up get the JVM's full compiler.
set "QUICK=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
if "%~1"=="broker" set "QUICK="
for %%l in (3 03 03-multi-consumer-threads 4 04 04-worker-pool) do if "%~2"=="%%l" set "QUICK="
"%JAVA%" %FLAGS% %QUICK% "-Dlab.checkout=%CHECKOUT%" "-Dlab.home=%JARS%" -cp "%JARS%\lib\*;%JARS%\lessons\*" kafkalab.cli.LabCommand %*
exit /b %ERRORLEVEL%

:no_java
echo Cannot run "%JAVA%". The lab needs JDK 17 or newer: install one, and put it on the PATH or in JAVA_HOME. 1>&2
exit /b 1
:old_java
echo The lab needs JDK 17 or newer, and "%JAVA%" is older. Install a newer one, and put it in JAVA_HOME. 1>&2
exit /b 1
:no_maven
echo Cannot find "mvn". The lab needs Maven 3.8 or newer: install it, and put it on the PATH. 1>&2
exit /b 1
:old_maven
echo The lab needs Maven 3.8 or newer, and "mvn" is %MAVEN%. Install a newer one. 1>&2
exit /b 1
