-- What JavaScript for Automation cannot say: a change to all that a whose clause matches, and a reply's text.
-- Every argument is text, empty where absent, and every result is JSON. Variables begin with "the",
-- since a short name may be one of AppleScript's or Mail's own words.

on findbox(theAccount, thePath)
	tell application id "com.apple.mail"
		if theAccount is "" then return mailbox thePath
		return mailbox thePath of account id theAccount
	end tell
end findbox

-- A clause cannot be put together at run time. So each test is paired with "id > gate", which holds
-- for every message when the test was not asked for, and for none in the range when it was.
on gatefor(theTest, theLast)
	if theTest is "" then return 0
	return theLast as integer
end gatefor

on findmatches(theAccount, thePath, theFirst, theLast, theRead, theFlagged, theSender, theSubject, theNewest)
	set theBox to findbox(theAccount, thePath)
	set {theLow, theHigh, theReadValue, theFlagValue} to {theFirst as integer, theLast as integer, theRead is "true", theFlagged is "true"}
	set {theReadGate, theFlagGate, theSenderGate, theSubjectGate, theDateGate} to {gatefor(theRead, theLast), gatefor(theFlagged, theLast), gatefor(theSender, theLast), gatefor(theSubject, theLast), gatefor(theNewest, theLast)}
	set {theDate, theNumber} to {current date, gatefor(theNewest, theNewest)}
	tell application id "com.apple.mail"
		if theNewest is not "" then set theDate to date received of (first message of theBox whose id is theNumber)
		return a reference to (every message of theBox whose id >= theLow and id <= theHigh and (id > theReadGate or read status is theReadValue) and (id > theFlagGate or flagged status is theFlagValue) and (id > theSenderGate or sender contains theSender) and (id > theSubjectGate or subject contains theSubject) and (id > theDateGate or date received <= theDate))
	end tell
end findmatches

on matchrange(theAccount, thePath, theFirst, theLast, theRead, theFlagged, theSender, theSubject, theNewest)
	set theMatches to findmatches(theAccount, thePath, theFirst, theLast, theRead, theFlagged, theSender, theSubject, theNewest)
	with timeout of 3600 seconds
		tell application id "com.apple.mail" to set theRows to id of theMatches
	end timeout
	set AppleScript's text item delimiters to ","
	return "[" & (theRows as text) & "]"
end matchrange

on markrange(theAccount, thePath, theFirst, theLast, theRead, theFlagged, theSender, theSubject, theNewest, theMark, theValue)
	set theMatches to findmatches(theAccount, thePath, theFirst, theLast, theRead, theFlagged, theSender, theSubject, theNewest)
	with timeout of 3600 seconds
		tell application id "com.apple.mail"
			if theMark is "read" then set read status of theMatches to (theValue is "true")
			if theMark is "flagged" then set flagged status of theMatches to (theValue is "true")
			if theMark is "junk" then set junk mail status of theMatches to (theValue is "true")
		end tell
	end timeout
	return "true"
end markrange

on moverange(theAccount, thePath, theFirst, theLast, theRead, theFlagged, theSender, theSubject, theNewest, theTargetAccount, theTargetPath)
	set theMatches to findmatches(theAccount, thePath, theFirst, theLast, theRead, theFlagged, theSender, theSubject, theNewest)
	set theTarget to findbox(theTargetAccount, theTargetPath)
	with timeout of 3600 seconds
		tell application id "com.apple.mail" to move theMatches to theTarget
	end timeout
	return "true"
end moverange

on prepareresponse(theOutgoing, theWay, theText)
	set theNumber to theOutgoing as integer
	tell application id "com.apple.mail"
		set theResponse to first outgoing message whose id is theNumber
		delete every to recipient of theResponse
		delete every cc recipient of theResponse
		delete every bcc recipient of theResponse
		if theWay is "insert" then tell content of theResponse to make new paragraph at before first character with data theText
		if theWay is "replace" then set content of theResponse to theText
	end tell
	return "true"
end prepareresponse
