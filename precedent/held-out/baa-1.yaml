# Model-written and model-labelled. It is invented.
playbook: hipaa-baa
readings:
  permitted-uses: stated
  within-privacy-rule: absent
  unprotected-own-disclosure: contradicted
  no-other-use: stated
  safeguards: stated
  security-rule: stated
  report-other-use: stated
  report-breaches: stated
  report-security-incidents: short
  subcontractors: stated
  subcontractor-security: absent
  access: stated
  amendment: short
  accounting: stated
  delegated-duties: absent
  books-and-records: stated
  return-or-destroy-phi: stated
  retained-phi-protected: absent
  termination-for-violation: stated
text: |
  Our Patient Information Agreement
  (a HIPAA business associate agreement)

  Between Bluewren Answering Co. ("we" or "us") and Cedar Hollow Family Medicine, PLLC ("you")

  Why you're getting this

  You've hired us to pick up your phones after hours. Callers will tell us about their health, which makes us your business associate under federal law. We've tried to write this so that an office manager can read it over one cup of coffee. It is still a binding contract, so please show it to your lawyer if you have one.

  1. A few terms

  "Patient information" means protected health information that we get from you, or create or keep for you. It includes call recordings, message slips and appointment details.

  "HIPAA" means the Health Insurance Portability and Accountability Act and its regulations, as they change over time.

  "Service Plan" means the order you signed that lists your phone lines, hours and prices.

  "Days" are calendar days unless we say otherwise.

  2. What we can do with patient information

  2.1 We may use it and pass it along in order to:
  (a) answer calls and take messages;
  (b) page whichever clinician is on call;
  (c) book, move and cancel appointments; and
  (d) relay refill requests to the pharmacy you name.

  2.2 We may also use it inside our company to run our business, such as checking a disputed bill or reviewing how an operator handled a call.

  2.3 We can't share it with outsiders for our own business or legal needs unless the law makes us, or the outsider first promises in writing to keep it private, use it just for the reason we shared it, and tell us if it leaks.

  2.4 That's the whole list. If this agreement doesn't allow something and no law demands it, we won't do it with patient information.

  3. How we look after it

  3.1 We keep sensible protections in place so that patient information isn't used or seen in ways it shouldn't be. Our call floor is badge-only, personal phones stay in lockers, and paper notes are shredded after each shift.

  3.2 For anything held on or sent by computer, we follow the HIPAA Security Rule.

  3.3 If we bring in another company that will handle patient information, it has to sign up to every limit and promise that applies to us before it starts.

  4. If something goes wrong

  4.1 If we find out that patient information was used or shared in a way this agreement doesn't allow, we'll tell you within five days. A message sent to the wrong practice is one example.

  4.2 If unencrypted or otherwise unsecured patient information is caught up in what HIPAA calls a breach, we'll call you within three days of discovering it and follow up in writing with who was affected and what got out. If it was our fault, we'll pay for the postage and printing of your letters.

  4.3 We'll tell you about security incidents on our computer systems only when they knock out your phone coverage for more than a full day. Others we deal with ourselves.

  5. When patients ask

  5.1 Patients are entitled to see their records. If one asks for something we hold, let us know, and we'll get you a copy within ten days so you can hand it over.

  5.2 If a patient wants a record corrected, we'll send you our copy so you can consider the request. Our message archive is locked once written, though, so we won't enter the correction or attach it on our side.

  5.3 A patient may want to know who has been given their information. We log the date, the recipient, what was shared and why, and we'll send you those entries within fifteen days of your asking.

  6. When the government asks

  If the Secretary of Health and Human Services wants to check on HIPAA compliance, we'll open up our policies, files and ways of working with patient information to the Department's staff.

  7. What we need from you

  Please:
  (a) keep your on-call calendar current, and send holiday changes by noon on the previous business day;
  (b) tell us when someone leaves your practice so we can shut off their login;
  (c) tell us if a patient has asked not to be called at a particular number; and
  (d) test your call forwarding whenever you change phone carriers.

  Our operators aren't nurses. They read from the script you approve and don't give medical advice. Anyone who describes an emergency will be told to hang up and dial 911.

  8. Money

  There's no extra charge for this agreement. Minutes, overage and holiday rates are all in your Service Plan. If you think an invoice is wrong, tell us within sixty days and we'll go through it with you line by line. We carry one million dollars of errors and omissions insurance and are happy to send the certificate.

  9. Ending things

  9.1 This agreement starts when we both sign and runs for as long as your Service Plan does.

  9.2 If you decide we've broken an important promise here, you can walk away from this agreement and the Service Plan, with no cancellation fee. You may give us a chance to fix things first, but you don't have to.

  9.3 When we part ways, we'll send back or destroy all the patient information we have within thirty days. We won't hang on to any copies.

  9.4 If we supplied a toll-free number, you can take it with you once your last invoice is paid. Rented pagers should come back in the prepaid box we'll send.

  10. If we disagree

  Let's talk first. If our owners can't sort it out in a month, we'll split the cost of a mediator. After that, either of us can go to court in Dane County, Wisconsin. Wisconsin law applies wherever federal law doesn't.

  11. Odds and ends

  We're an independent contractor, not your employee or partner. Only you and we can enforce this agreement. Changes have to be in writing and signed by both of us, and an electronic signature is fine. If a judge strikes out one part, the rest still stands. If either of us lets something slide once, that doesn't mean we've given it up for good.

  Storms and power cuts happen. If one closes our Madison office, calls roll over to our second site, and hold times may be longer than usual. We'll credit you for any night we can't answer at all. Neither of us will use the other's name or logo in advertising without asking first.

  Signed for Bluewren: Odalys Ferrante, Owner
  Signed for the practice: Thaddeus Okonjo, M.D., Managing Member
